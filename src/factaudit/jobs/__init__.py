"""The durable queue, its workers, and what an operator watches them with. One-off commands never import it."""
