# The paper uses (11, 11), and leaves the others to a supplement, so those are our own.
title: "Low et al.: the reference point"
instruments: [zdt1, zdt2]
strategies: [qnehvi]
references: [[1.1, 1.1], [3, 3], [11, 11]]
seeds: 10
quick: {instruments: [zdt1], experiments: 48, seeds: 2}
