# The paper leaves its levels to a supplement, so these are our own.
title: "Low et al.: white noise on the objectives"
instruments: [zdt1, zdt2, zdt3-botorch, mw7]
noise: [0, 0.01, 0.05, 0.1]
seeds: 10
quick: {instruments: [zdt1], noise: [0, 0.05], experiments: 48, seeds: 3}
