"""The mechanisms behind format 1's keys: [save], [dying], [fatigue] and thresholds.

Old logs need them exactly as they are, so they are kept, and gain nothing new.
"""
