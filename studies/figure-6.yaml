title: "Low et al., figure 6: batch size on the synthetic problems"
instruments: [zdt1, zdt2, zdt3-botorch, mw7]
batch_sizes: [2, 4, 8, 16]
seeds: 10
quick: {instruments: [zdt1], batch_sizes: [4, 16], experiments: 48, seeds: 3}
