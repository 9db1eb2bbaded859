"""How long the loaded player's page takes to answer a keystroke, in real Chromium."""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from assistant import load_campaign
from tests.browser import PHONE, chromium, watched_page
from tests.forum import FIXTURES
from tests.player_site import export_page, file_server, wait_until_loaded

STORY = (
    "Стул скрипнул, и в салуне стало тихо. Джек медленно убрал руки со стола, не сводя глаз с чёрного зрачка "
    "револьвера. «Только бы не осечка», — подумал он. За окном заржала лошадь, бармен попятился к полкам, "
    "а пианист так и застыл с поднятыми руками. До двери было шагов десять, до окна — четыре, и ни одного "
    "приличного укрытия по дороге.\n"
    "— Опусти пушку, Билл, — сказал он тихо. — Второй раз просить не стану.\n"
    "Билл не шелохнулся. Капля пота сползла по его виску и пропала в рыжей щетине. Джек знал этот взгляд: так "
    "смотрят люди, которые уже всё решили и ждут только повода.\n"
)
PLAN = (
    "\n\nДействия:\n1. Выхватить револьвер (1)\n2. Прицелиться (2)\n3. Выстрел (1)\n"
    "Перемещения:\n1. Встать (1)\n2. Отойти к окну (4)"
)
TYPED = "Часы над стойкой пробили полдень, и он решился."

# Runs from the key's input event until the frame that shows the answer has been painted.
_WATCH = """() => {
  window.taken = new Promise((done) => {
    let start;
    addEventListener("input", () => (start = performance.now()), { once: true, capture: true });
    const answered = new MutationObserver(() => {
      answered.disconnect();
      requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
    });
    answered.observe(document.getElementById("form-text"), { childList: true });
  });
}"""


def median_edit_ms() -> float:
    with TemporaryDirectory() as folder:
        export_page(Path(folder), load_campaign(FIXTURES / "examples/fight.toml"))
        with file_server(folder) as server, chromium() as browser, watched_page(browser, **PHONE) as tab:
            tab.goto(server.address)
            wait_until_loaded(tab)
            tab.fill("#draft", STORY + PLAN)
            tab.wait_for_selector("#verdict[data-status=fine]")
            tab.locator("#draft").evaluate("(area, at) => area.setSelectionRange(at, at)", len(STORY))
            return median(_keystroke_ms(tab, letter) for letter in TYPED)


def _keystroke_ms(tab, letter: str) -> float:
    tab.evaluate(_WATCH)
    tab.keyboard.type(letter)
    return tab.evaluate("window.taken")
