title: "Low et al., figure 5: density on the synthetic problems"
instruments: [zdt1, zdt2, zdt3-botorch, mw7]
seeds: 10
quick: {instruments: [zdt1, mw7], experiments: 48, seeds: 3}
