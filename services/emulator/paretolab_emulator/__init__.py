"""The emulator service: instruments to rehearse a campaign on."""
