"""The identity of campaigns and requests: names, keys, receipts and archives."""
