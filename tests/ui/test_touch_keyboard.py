import pytest


@pytest.mark.parametrize("field_y", [10, 1200])
def test_the_keyboard_is_all_on_screen_and_clear_of_its_field(opengl, field_y):
    from tests.ui.tablet import Window

    # isort: split
    from kivy.uix.widget import Widget

    from companion.ui.touch_keyboard import TouchKeyboard

    field = Widget(pos=(0, field_y), size=(300, 48))
    keys = TouchKeyboard(target=field)
    Window.add_widget(keys)
    keys.docked = True
    Window.remove_widget(keys)
    assert 0 <= round(keys.y) < round(keys.top) <= Window.height
    assert keys.y > field.top or keys.top < field.y


def test_the_layout_key_brings_every_russian_letter_and_takes_them_away(opengl):
    from tests.ui.tablet import Window

    # isort: split
    from companion.ui.touch_keyboard import TouchKeyboard

    def typed(mode):
        layout = keys.available_layouts[keys.layout]
        return {key[1] for row in range(1, 6) for key in layout[f"{mode}_{row}"]}

    keys, alphabet = TouchKeyboard(), "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"
    Window.add_widget(keys)
    keys.change_layout()
    Window.remove_widget(keys)
    assert set(alphabet) <= typed("normal")
    assert set(alphabet.upper()) <= typed("shift")
    keys.change_layout()
    assert "q" in typed("normal")
