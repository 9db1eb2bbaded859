"""Chases for «Дневник авантюриста», under the «жетоны отрыва» house rules."""
