"""What a script supplies for the opening picture."""

from builder import Script


def test_a_precision_rounds_the_opening_fractions_alone(tmp_path):
    file = tmp_path / "thirds.js"
    file.write_text(
        'export const update = () => ({ tables: { parts: [{ share: 1 / 3, n: 3, name: "a" }] } });'
    )
    script = Script(str(file), {})
    assert script.table("parts").rows({}) == [{"share": 1 / 3, "n": 3, "name": "a"}]
    rounded = script.table("parts", precision=0.01)
    assert rounded.rows({}) == [{"share": 0.33, "n": 3, "name": "a"}]
    assert script.tables["parts"] is rounded
