def valley(point: list[float]) -> float:
    """It is 0 at (3, 0.5). A function with constraints returns (value, violation)."""
    x, y = point
    return (2.8125 - x + x * y**4) ** 2 + (2.25 - x + x * y**2) ** 2 + (1.5 - x + x * y) ** 2
