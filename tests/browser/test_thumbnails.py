import altair as alt
import numpy as np
import pytest
import vl_convert

from builder.figures.charts import svg

SHAPES = ["circle", "square", "cross", "diamond", "triangle-up", "stroke", "M0,-1C1,-1 1,1 0,1Z"]


def points(**mark):
    rows = [{"x": i % 4, "y": i // 4, "kind": i % 2} for i in range(12)]
    chart = alt.Chart(alt.Data(values=rows), width=90, height=60).mark_point(size=90, **mark)
    chart = chart.encode(alt.X("x:O").axis(None), alt.Y("y:O").axis(None), alt.Color("kind:N").legend(None))
    return vl_convert.vegalite_to_svg(chart.configure_view(stroke=None).to_dict())


@pytest.mark.parametrize("filled", [True, False])
@pytest.mark.parametrize("shape", SHAPES)
def test_a_thumbnail_has_one_path_a_colour_and_looks_the_same(browser, shape, filled):
    drawing = points(shape=shape, filled=filled, opacity=1)
    joined, apart = svg.thumbnail(drawing, "a"), svg.inline(drawing, "b")
    assert (joined.count("<path"), apart.count("<path")) == (2, 12)
    ink = """async (text) => {
        const image = new Image();
        image.src = "data:image/svg+xml," + encodeURIComponent(text.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"'));
        await image.decode();
        const context = new OffscreenCanvas(200, 140).getContext("2d");
        context.drawImage(image, 0, 0, 200, 140);
        return Array.from(context.getImageData(0, 0, 200, 140).data).join();
    }"""
    with browser.new_page() as page:
        ours, theirs = (np.array(page.evaluate(ink, each).split(","), dtype=int) for each in (joined, apart))
    assert np.abs(ours - theirs).mean() < 0.5


@pytest.mark.parametrize("mark", [{"opacity": 0.5}, {"opacity": 1, "filled": True, "stroke": "white"}])
def test_points_whose_overlaps_show_stay_apart(mark):
    assert svg.thumbnail(points(**mark), "a").count("<path") == 12
