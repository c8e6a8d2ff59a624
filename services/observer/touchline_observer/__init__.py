"""The observer: the team's coach socket, its journal of events, and the gate that says advice within the quotas."""
