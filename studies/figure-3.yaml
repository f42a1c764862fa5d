title: "Low et al., figure 3: dimension against budget"
instruments: [zdt1, zdt2, zdt3-botorch, mw7]
dimensions: [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]
experiments: 800
seeds: 5
quick: {instruments: [zdt1], dimensions: [2, 6, 12], experiments: 48, seeds: 2}
