//! The reader of DIMACS `.ss` files.

use bestfirst::spaces::{Graph, dimacs};

fn read(file: &str) -> Result<Vec<u32>, String> {
    let graph = Graph::<u8>::from_edges(9, []).unwrap();
    dimacs::read_sources(file.as_bytes(), &graph).map_err(|error| error.to_string())
}

#[test]
fn sources_are_read_as_people_save_them() {
    assert_eq!(read("p aux sp ss 2\ns 5\ns 9\n"), Ok(vec![4, 8]));
    assert_eq!(read("\u{feff}c two\r\nP AUX SP SS 2\r\n\r\ns\t5\r\n S 9"), Ok(vec![4, 8]));
    assert_eq!(read("p aux sp ss 0"), Ok(vec![]));
}

#[test]
fn a_fault_names_its_line() {
    for (file, fault) in [
        ("", "line 1: the file ends before its header"),
        ("p aux sp p2p 1\nq 1 2", "line 1: expected `p aux sp ss SOURCES`"),
        ("p aux sp ss 1\ns 1 2", "line 2: expected `s NODE`"),
        ("p aux sp ss 1\ns 10", "line 2: there is no node 10"),
        ("p aux sp ss 1\ns 1\ns 2", "line 3: there are more sources"),
        ("p aux sp ss 99999999999\ns 1", "line 2: the file ends after 1 of its"),
    ] {
        assert!(read(file).unwrap_err().starts_with(fault), "{:?}", read(file));
    }
}
