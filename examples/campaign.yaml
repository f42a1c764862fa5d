# paretolab create examples/campaign.yaml
name: coatings
seed: 7

parameters:
  - {name: temperature, min: 180, max: 280, step: 5, unit: °C, per_batch: true} # one hotplate for the batch
  - {name: dose, min: 3e-3, max: 0.7, log: true, unit: mol/L}
  - {name: passes, type: integer, min: 1, max: 8}
  - name: solvent
    type: categorical
    values: [water, ethanol, isopropanol]

constraints:
  - dose * passes <= 2

objectives:
  - {name: conductivity, goal: max, unit: S/m}
  - {name: heat, goal: min, formula: temperature * passes} # computed, so nobody reports it

outcome_constraints:
  - {name: roughness, max: 12, unit: nm}
