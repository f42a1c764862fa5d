"""Experiments as flat rows, such as `{"experiment": 41, "temperature": 200, "conductivity": 58.1}`."""

from paretolab.flat.rows import Row, as_rows, from_experiment, to_result, to_results

__all__ = ["Row", "as_rows", "from_experiment", "to_result", "to_results"]
