import altair as alt
import numpy as np

from builder import Figure, Panel, Readout, Slider, claim, sweep
from builder.color import BLUE

speed = Slider("speed", range(10, 21), default=18, label="Speed (m/s)")
angle = Slider("angle", range(5, 90, 5), default=45, label="Angle (degrees)")


def throw(speed: float, angle: float) -> dict[str, np.ndarray]:
    across, up = speed * np.cos(np.radians(angle)), speed * np.sin(np.radians(angle))
    time = np.linspace(0, 2 * up / 9.81, 50)
    return {"x": across * time, "y": up * time - 9.81 * time**2 / 2, "reach": across * time[-1]}


path = sweep(throw, speed, angle, precision=0.01)
x = alt.X("x:Q", title="Distance (m)").scale(domain=[0, 45])
y = alt.Y("y:Q", title="Height (m)").scale(domain=[0, 22])
arc = Panel(path.chart().mark_line(color=BLUE).encode(x, y), "The arc of a thrown ball")
landing = Readout("reach", path["reach"], label="Reach (m)")
flight = Figure(arc, controls=[speed, angle], readouts=[landing], caption="A throw without air.")
reach = {degrees: throw(18, degrees)["reach"] for degrees in angle.values}
claim("45 degrees throws farthest", reach[45] == max(reach.values()))
