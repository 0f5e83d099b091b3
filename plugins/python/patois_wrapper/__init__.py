"""Runs the patois binary from Python. Its public names are reached through the package patois.

It is a package apart from the SDK, so that no plugin imports it, and no fingerprint covers it.
"""
