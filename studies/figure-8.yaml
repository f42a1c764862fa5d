title: "Low et al., figure 8: density on the thin film and the concrete"
instruments: [thin-film, concrete-slump]
seeds: 10
quick: {experiments: 48, seeds: 3}
