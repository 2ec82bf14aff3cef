# The interface in German. Model-written.
quotes: „“‚‘
skip: Zum Text springen
contents: Inhalt
on_this_page: Auf dieser Seite
lessons: Lektionen
all_lessons: Alle Lektionen
start_reading: Jetzt lesen
previous: Zurück
next: Weiter
previous_and_next: Vorige und nächste Seite
related: Dazu passend
dark_theme: Dunkle Darstellung
switch_theme: Zwischen hell und dunkel wechseln
source: Quelltext
licences: Lizenzen
built_with: Erstellt mit Stagewise
draft: "Entwurf: Diese Seite erscheint nur in der Vorschau."
not_found: Seite nicht gefunden
not_found_heading: Hier ist keine Seite
not_found_text: Vielleicht ist die Adresse vertippt oder die Seite umgezogen.
see_all_lessons: Alle Lektionen ansehen
figure_number: Abbildung {number}
chart_number: Diagramm {number}
needs_script: Die Regler brauchen JavaScript.
settings: Einstellungen
reset: Zurücksetzen
step_back: Ein Schritt zurück
step_forward: Ein Schritt vor
play: Abspielen
pause: Anhalten
tool: Werkzeug
tool_points: Setzen oder schieben
tool_paint: Malen
tool_stroke: Zeichnen
erase: Radieren
pan: Verschieben
undo: Rückgängig
clear: Leeren
zoom_in: Vergrößern
zoom_out: Verkleinern
reset_view: Ansicht zurücksetzen
keys_spoken: Pfeiltasten bewegen einen Zeiger, Enter drückt und lässt los, Entf entfernt den nächsten Punkt.
keys: Pfeile bewegen · Enter drückt und lässt los · Entf entfernt
hold_to_drag: Zum Ziehen nach oben oder unten erst kurz halten.
dismiss: Schließen
put_back: Abbildung zurücklegen
retry: Erneut versuchen
share: Teilen oder speichern
copy_link: Link kopieren
try_it: Ausprobieren
not_solved: Noch nicht gelöst
clear_progress: Fortschritt löschen
solved: Gelöst
challenge: Aufgabe
tally: "{solved} von {total} gelöst"
copy: Kopieren
copied: Kopiert
copy_this: "Zum Kopieren:"
"yes": ja
"no": nein
panel: Feld
series: Reihe
did_not_load: Ein Teil der Daten dieser Abbildung wurde nicht geladen.
too_many_points: Diese Abbildung fasst höchstens {limit} Punkte. Entfernen Sie zuerst einige.
work_replaced: Ihre eigene Eingabe wurde ersetzt.
link_damaged: Die Eingabe in diesem Link war nicht lesbar, daher sehen Sie das Beispiel.
off_the_chart: außerhalb
table_number: Tabelle {number}
footnotes: Fußnoten
back_to_reference: Zurück zu Verweis {number}
references: Literatur
and: und
code: Code
output: Ausgabe
note: Hinweis
tip: Tipp
important: Wichtig
warning: Warnung
caution: Vorsicht
check: Prüfen
your_answer: Ihre Antwort
not_quite: Nicht ganz.
type_a_number: Geben Sie eine Zahl ein, etwa 0,25.
answers: Lösungen
handout: Skript
print: Drucken
search: Suchen
close: Schließen
results: "Treffer: {number}"
nothing_found: Nichts gefunden.
search_did_not_load: Der Suchindex wurde nicht geladen.
embed: Einbettungscode kopieren
full_screen: Vollbild
open_alone: Einzeln öffnen
