"""The menu and grabbing, with a real mouse in a real window."""

import configparser

import xvfb

import live  # found through xvfb
import menu

SIZE = (320, 180)
RIGHT_POST = (220, 150)  # pixels


class Menu(xvfb.Case):
    def choose(self, place):
        self.click(*menu.in_window(place, *SIZE))

    def is_lit(self, place):
        """Whether the button there is blue, just under its word."""
        x, y = menu.in_window((place[0] - 0.055, place[1]), *SIZE)
        red, _, blue = self.see_window().getpixel((round(x), round(y)))
        return blue > red + 80

    def open_menu(self):
        before = self.see_window()
        self.press("Tab")
        self.app.until(lambda: live.difference(before, self.see_window()) > 5, "the menu")
        self.app.frames(6)

    def test_a_setting_chosen_by_mouse_survives_a_restart(self):
        app = self.start("arcs")
        self.open_menu()
        self.assertFalse(self.is_lit(menu.SMOOTH_STYLE))
        self.choose(menu.SMOOTH_STYLE)
        app.until(lambda: self.is_lit(menu.SMOOTH_STYLE), "the choice to light")
        self.choose(menu.OPTIONS)
        self.choose(menu.HALF_VOLUME)
        self.xdotool("mousemove", "--window", self.window(),
                     *map(round, menu.in_window(menu.QUIT, *SIZE)), "click", 1)
        self.assertEqual(app.wait()["results"]["strikes"], 0)

        saved = configparser.ConfigParser()
        saved.read(self.folder / "config/arclab/settings.ini")
        self.assertEqual(saved["arcs"]["style"], "smooth")
        self.assertAlmostEqual(saved.getfloat("audio", "volume"), 50, delta=2)

        app = self.start("arcs")
        self.open_menu()
        app.until(lambda: self.is_lit(menu.SMOOTH_STYLE), "the saved choice")
        app.end()

    def test_a_click_on_nothing_fires_and_a_drag_carries(self):
        app = self.start("arcs")
        self.click(160, 30)
        self.point(*RIGHT_POST)
        app.frames(2)
        self.xdotool("mousedown", 1)
        app.frames(3)
        self.point(RIGHT_POST[0] - 50, RIGHT_POST[1] - 30)
        app.frames(15)
        results = app.end()["results"]
        self.xdotool("mouseup", 1)
        self.assertEqual(results["strikes"], 1)
        self.assertGreater(results["receptor_moved_m"], 0.2)


xvfb.main()
