title: "Low et al., figure 7: trajectories on the thin film and the concrete"
instruments: [thin-film, concrete-slump]
experiments: 800
seeds: 1
quick: {experiments: 64}
