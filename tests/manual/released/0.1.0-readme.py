from paretolab import Client

spec = {
    "parameters": [{"name": "temperature", "min": 180, "max": 280}, {"name": "dose", "min": 0.01, "max": 1}],
    "objectives": [{"name": "conductivity", "goal": "max"}, {"name": "temperature", "goal": "min"}],
}
with Client() as client:
    campaign = client.create(spec, name="films")
    for plate in range(3):
        for row in campaign.suggest(8, key=f"plate-{plate}"):  # the same key always gives the same batch
            if row["status"] == "pending":  # so after a restart, nothing is run twice
                row["conductivity"] = row["temperature"] * row["dose"] * (1 - row["dose"])  # your robot goes here
                campaign.ingest(row)
    print([experiment.outcomes for experiment in campaign.front().experiments])
