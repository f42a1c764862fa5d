"""What every service shares on the HTTP side: the app, its guards, its refusals and its logs."""
