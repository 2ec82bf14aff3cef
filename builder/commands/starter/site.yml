title: My lessons
language: en
