# The columns of screen.csv, whose results are made up.
parameters:
  - {name: ligand, type: categorical, values: [PPh3, PCy3, SPhos, XPhos, dppf]}
  - {name: base, type: categorical, values: [K2CO3, K3PO4, CsF]}
  - {name: temperature, min: 40, max: 100, unit: °C}
  - {name: loading, min: 1, max: 5, unit: mol%}

objectives:
  - {name: yield, goal: max, valid: [0, 100]}

outcome_constraints:
  - {name: impurity, max: 8}
