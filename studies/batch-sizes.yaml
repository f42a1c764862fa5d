title: Other batch sizes than 8, on all six problems
instruments: [zdt1, zdt2, zdt3-botorch, mw7, thin-film, concrete-slump]
batch_sizes: [2, 4, 16, 96]
seeds: 5
quick: {instruments: [zdt1], batch_sizes: [16, 96], experiments: 96, seeds: 2}
