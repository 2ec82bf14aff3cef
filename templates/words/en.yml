# Every word of the interface. A project's templates/words/LANGUAGE.yml replaces any of them; {names} are filled in.
quotes: “”‘’
skip: Skip to the text
contents: Contents
on_this_page: On this page
lessons: Lessons
all_lessons: All lessons
start_reading: Start reading
previous: Previous
next: Next
previous_and_next: Previous and next
related: Related
dark_theme: Dark theme
switch_theme: Switch between light and dark
source: Source
licences: Licences
built_with: Built with Stagewise
draft: "Draft: this page is shown only in the preview."
not_found: Page not found
not_found_heading: There is no page here
not_found_text: The address may be mistyped, or the page may have moved.
see_all_lessons: See all lessons
figure_number: Figure {number}
chart_number: Chart {number}
needs_script: The controls need JavaScript.
settings: Settings
reset: Reset
step_back: Step back
step_forward: Step forward
play: Play
pause: Pause
tool: Tool
tool_points: Add or move
tool_paint: Paint
tool_stroke: Draw
erase: Erase
pan: Pan
undo: Undo
clear: Clear
zoom_in: Zoom in
zoom_out: Zoom out
reset_view: Reset view
keys_spoken: Arrow keys move a cursor, Enter presses and releases, Delete removes the nearest point.
keys: Arrows move · Enter presses and releases · Delete removes
hold_to_drag: To drag up or down, hold for a moment first.
dismiss: Dismiss
put_back: Put the figure back
retry: Retry
share: Share or save
copy_link: Copy link
try_it: Try it
not_solved: Not solved yet
clear_progress: Clear progress
solved: Solved
challenge: Challenge
tally: "{solved} of {total} solved"
copy: Copy
copied: Copied
copy_this: "Copy this:"
"yes": "yes"
"no": "no"
panel: panel
series: series
did_not_load: Part of this figure’s data did not load.
too_many_points: This figure holds at most {limit} points. Remove some to add more.
work_replaced: Your own work was replaced.
link_damaged: The work in this link could not be read, so this is the example.
off_the_chart: off the chart
table_number: Table {number}
footnotes: Footnotes
back_to_reference: Back to reference {number}
references: References
and: and
code: Code
output: Output
note: Note
tip: Tip
important: Important
warning: Warning
caution: Caution
check: Check
your_answer: Your answer
not_quite: Not quite.
type_a_number: Type a number, such as 0.25.
answers: Answers
handout: Handout
print: Print
search: Search
close: Close
results: "Results: {number}"
nothing_found: Nothing found.
search_did_not_load: The search index did not load.
embed: Copy embed code
full_screen: Full screen
open_alone: Open on its own
