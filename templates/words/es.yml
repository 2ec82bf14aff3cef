# The interface in Spanish. Model-written.
quotes: «»“”
skip: Saltar al texto
contents: Índice
on_this_page: En esta página
lessons: Lecciones
all_lessons: Todas las lecciones
start_reading: Empezar a leer
previous: Anterior
next: Siguiente
previous_and_next: Anterior y siguiente
related: Relacionado
dark_theme: Tema oscuro
switch_theme: Cambiar entre claro y oscuro
source: Código fuente
licences: Licencias
built_with: Hecho con Stagewise
draft: "Borrador: esta página solo aparece en la vista previa."
not_found: Página no encontrada
not_found_heading: Aquí no hay ninguna página
not_found_text: Puede que la dirección esté mal escrita o que la página se haya movido.
see_all_lessons: Ver todas las lecciones
figure_number: Figura {number}
chart_number: Gráfico {number}
needs_script: Los controles necesitan JavaScript.
settings: Ajustes
reset: Reiniciar
step_back: Un paso atrás
step_forward: Un paso adelante
play: Reproducir
pause: Pausar
tool: Herramienta
tool_points: Añadir o mover
tool_paint: Pintar
tool_stroke: Dibujar
erase: Borrar
pan: Desplazar
undo: Deshacer
clear: Vaciar
zoom_in: Acercar
zoom_out: Alejar
reset_view: Restablecer vista
keys_spoken: Las flechas mueven un cursor, Intro pulsa y suelta, Supr quita el punto más cercano.
keys: Flechas mueven · Intro pulsa y suelta · Supr quita
hold_to_drag: Para arrastrar en vertical, mantén pulsado un momento.
dismiss: Cerrar
put_back: Devolver la figura a su sitio
retry: Reintentar
share: Compartir o guardar
copy_link: Copiar enlace
try_it: Probar
not_solved: Aún sin resolver
clear_progress: Borrar el progreso
solved: Resuelto
challenge: Reto
tally: "{solved} de {total} resueltos"
copy: Copiar
copied: Copiado
copy_this: "Copia esto:"
"yes": sí
"no": no
panel: panel
series: serie
did_not_load: Parte de los datos de esta figura no se cargó.
too_many_points: Esta figura admite como máximo {limit} puntos. Quita algunos para añadir más.
work_replaced: Se ha sustituido tu trabajo.
link_damaged: No se pudo leer el trabajo de este enlace, así que se muestra el ejemplo.
off_the_chart: fuera del gráfico
table_number: Tabla {number}
footnotes: Notas
back_to_reference: Volver a la llamada {number}
references: Referencias
and: y
code: Código
output: Salida
note: Nota
tip: Consejo
important: Importante
warning: Advertencia
caution: Precaución
check: Comprobar
your_answer: Tu respuesta
not_quite: No del todo.
type_a_number: Escribe un número, como 0,25.
answers: Soluciones
handout: Apuntes
print: Imprimir
search: Buscar
close: Cerrar
results: "Resultados: {number}"
nothing_found: Sin resultados.
search_did_not_load: El índice de búsqueda no se cargó.
embed: Copiar código para insertar
full_screen: Pantalla completa
open_alone: Abrir por separado
