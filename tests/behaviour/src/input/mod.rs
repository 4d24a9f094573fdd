mod attributes;
mod buttons;
mod cases;
mod devices;
mod model;
