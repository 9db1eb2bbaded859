"""How much input we take. Each is far above what a forum allows or a real room holds."""

INPUT_BYTES = 64 * 1024 * 1024
CAMPAIGN_BYTES = 4 * 1024 * 1024
POST_CHARACTERS = 120_000
NESTING = 100
DICE_IN_A_POST = 300
DIGITS = 9
PLAN_ITEMS = 200
TURN_NUMBER = 9_999
