use fixed_loop::Interpolate;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::{Arc, Mutex, RwLock, atomic::AtomicU32};

#[derive(Interpolate, Clone)]
struct Orb(f32);

#[derive(Interpolate)]
struct World {
    a: Rc<RefCell<Orb>>, // mistake
    b: Rc<Cell<f32>>, // mistake
    c: Arc<Mutex<Orb>>, // mistake
    d: Vec<Arc<RwLock<Orb>>>, // mistake
    e: Option<Arc<AtomicU32>>, // mistake
    #[interpolate(skip)]
    f: Arc<Mutex<Orb>>,
    g: Arc<Orb>,
}

fn main() {}
