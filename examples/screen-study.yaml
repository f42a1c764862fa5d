# paretolab study examples/screen-study.yaml
title: What would we have saved on the coupling screen?
table: screen.csv
campaign: screen-campaign.yaml
strategies: [qnehvi, unsga3]
batch_sizes: [4, 12]
experiments: 24
quick: {strategies: [qnehvi], batch_sizes: [4], experiments: 16, seeds: 2}
