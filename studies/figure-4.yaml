title: "Low et al., figure 4: trajectories on the synthetic problems"
instruments: [zdt1, zdt2, zdt3-botorch, mw7]
experiments: 800
seeds: 1
quick: {experiments: 64}
