"""Invented texts whose manner is beyond doubt."""

WIRE_TITLE = "Lower Tamsey council approves flood barrier"
WIRE = """\
Lower Tamsey council approved a flood barrier on Tuesday by nine votes to three. The barrier will run for two \
kilometres along the east bank of the river and is expected to cost 14 million euros.

Building is due to start in April, the council said in a statement. The regional government will pay half of the \
cost. About 300 homes were flooded last winter, and two people died.

Three councillors voted against the plan, citing its effect on the towpath. A public meeting will be held on 12 March.
"""

RANT_TITLE = "You won't believe what these traitors just did to your town"
RANT = """\
The radical leftist clowns on the council have done it again. These brainless, corrupt parasites are DESTROYING \
everything we love, and the lying media is covering it up!

Their insane socialist scheme is a catastrophe that will wipe out every family in town. Nobody is safe. The mayor is a \
disgusting, spineless idiot, and anyone who voted for her is a moron too.

Wake up before it is too late! Shame on the whole pathetic, greedy lot of them.
"""
