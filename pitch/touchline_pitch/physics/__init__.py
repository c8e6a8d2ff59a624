"""How the ball and the players move, as in rcssserver 19. Points are complex numbers, and angles degrees."""
