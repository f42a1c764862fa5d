"""From a posterior to the next recipe: objective values, their expected hypervolume gain, and the search."""
