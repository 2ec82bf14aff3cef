# The interface in French. Model-written.
quotes: «»“”
skip: Aller au texte
contents: Sommaire
on_this_page: Sur cette page
lessons: Leçons
all_lessons: Toutes les leçons
start_reading: Commencer la lecture
previous: Précédent
next: Suivant
previous_and_next: Précédent et suivant
related: Voir aussi
dark_theme: Thème sombre
switch_theme: Basculer entre clair et sombre
source: Code source
licences: Licences
built_with: Réalisé avec Stagewise
draft: "Brouillon : cette page n’apparaît que dans l’aperçu."
not_found: Page introuvable
not_found_heading: Il n’y a pas de page ici
not_found_text: L’adresse est peut-être erronée, ou la page a été déplacée.
see_all_lessons: Voir toutes les leçons
figure_number: Figure {number}
chart_number: Graphique {number}
needs_script: Les commandes nécessitent JavaScript.
settings: Réglages
reset: Réinitialiser
step_back: Un pas en arrière
step_forward: Un pas en avant
play: Lire
pause: Pause
tool: Outil
tool_points: Ajouter ou déplacer
tool_paint: Peindre
tool_stroke: Dessiner
erase: Gommer
pan: Déplacer
undo: Annuler
clear: Effacer
zoom_in: Agrandir
zoom_out: Réduire
reset_view: Rétablir la vue
keys_spoken: Les flèches déplacent un curseur, Entrée appuie et relâche, Suppr retire le point le plus proche.
keys: Flèches déplacent · Entrée appuie et relâche · Suppr retire
hold_to_drag: Pour glisser verticalement, maintenez d’abord un instant.
dismiss: Fermer
put_back: Remettre la figure en place
retry: Réessayer
share: Partager ou enregistrer
copy_link: Copier le lien
try_it: Essayer
not_solved: Pas encore résolu
clear_progress: Effacer la progression
solved: Résolu
challenge: Défi
tally: "{solved} sur {total} résolus"
copy: Copier
copied: Copié
copy_this: "À copier :"
"yes": oui
"no": non
panel: panneau
series: série
did_not_load: Une partie des données de cette figure n’a pas été chargée.
too_many_points: Cette figure accepte au plus {limit} points. Retirez-en pour en ajouter.
work_replaced: Votre travail a été remplacé.
link_damaged: Le travail contenu dans ce lien est illisible ; voici donc l’exemple.
off_the_chart: hors du graphique
table_number: Tableau {number}
footnotes: Notes
back_to_reference: Retour à l’appel {number}
references: Références
and: et
code: Code
output: Sortie
note: Remarque
tip: Astuce
important: Important
warning: Avertissement
caution: Attention
check: Vérifier
your_answer: Votre réponse
not_quite: Pas tout à fait.
type_a_number: Saisissez un nombre, par exemple 0,25.
answers: Réponses
handout: Polycopié
print: Imprimer
search: Rechercher
close: Fermer
results: "Résultats : {number}"
nothing_found: Aucun résultat.
search_did_not_load: L’index de recherche n’a pas été chargé.
embed: Copier le code d’intégration
full_screen: Plein écran
open_alone: Ouvrir à part
