mod attributes;
mod buttons;
mod cases;
mod model;
