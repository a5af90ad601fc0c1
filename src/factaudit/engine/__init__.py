"""Around the pipeline: reading a case, sharing models and libraries, storing, replaying and mending."""
