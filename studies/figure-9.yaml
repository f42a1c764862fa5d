title: "Low et al., figure 9: batch size on the thin film and the concrete"
instruments: [thin-film, concrete-slump]
batch_sizes: [2, 4, 8, 16]
seeds: 10
quick: {instruments: [thin-film], batch_sizes: [4, 16], experiments: 48, seeds: 3}
