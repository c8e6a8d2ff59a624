"""What every player needs of the wire: joining, fullstate, and the CLang that he hears."""
