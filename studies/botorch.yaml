# Slow: give it --minutes.
title: Stock BoTorch on all six problems
instruments: [zdt1, zdt2, zdt3-botorch, mw7, thin-film, concrete-slump]
strategies: [qnehvi-botorch]
seeds: 10
quick: {instruments: [zdt1], experiments: 16, seeds: 1}
