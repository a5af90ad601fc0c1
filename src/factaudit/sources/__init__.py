"""Where evidence comes from: web search, reference services and the evidence library."""
