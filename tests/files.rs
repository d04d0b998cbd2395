//! The readers of DIMACS and Moving AI files.

#![cfg(feature = "std")]

use std::io::{self, BufRead, BufReader, Read};

use bestfirst::spaces::{Graph, Grid, Limits, ReadError, ReadErrorKind, dimacs, movingai};

const MAP: &str = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n";
const SCEN: &str = "version 1\n3 my map.map 4 2 0 0 3 1 2.5\n0 my map.map 4 2 1 0 2 0 1\n";
const GR: &str = "p sp 4 3\na 1 2 7\na 1 2 -3\na 3 3 0\n";
const P2P: &str = "p aux sp p2p 2\nq 1 4\nq 2 2\n";

type Reader = fn(&mut dyn BufRead) -> Result<String, ReadError>;

fn map(file: &mut dyn BufRead) -> Result<String, ReadError> {
    let grid = movingai::read_map(file, Limits::default())?;
    let row = |y| {
        (0..grid.width()).map(|x| if grid.is_open((x, y)) { '.' } else { '#' }).collect::<String>()
    };
    Ok((0..grid.height()).map(row).collect::<Vec<_>>().join("/"))
}

fn scen(file: &mut dyn BufRead) -> Result<String, ReadError> {
    let scenarios = movingai::read_scenarios(file, &Grid::from_fn(4, 2, |_| true).unwrap())?;
    Ok(format!(
        "{:?}",
        scenarios.iter().map(|s| (s.bucket, s.start, s.goal, s.length)).collect::<Vec<_>>()
    ))
}

fn gr(file: &mut dyn BufRead) -> Result<String, ReadError> {
    let graph: Graph<i64> = dimacs::read_graph(file, Limits::default())?;
    Ok(format!(
        "{} {:?}",
        graph.node_count(),
        (0..).map_while(|id| graph.edge(id)).collect::<Vec<_>>()
    ))
}

fn p2p(file: &mut dyn BufRead) -> Result<String, ReadError> {
    Ok(format!("{:?}", dimacs::read_queries(file, &Graph::<u8>::from_edges(4, []).unwrap())?))
}

const FILES: [(Reader, &str, &str); 4] = [
    (map, MAP, "...#/###."),
    (scen, SCEN, "[(3, (0, 0), (3, 1), 2.5), (0, (1, 0), (2, 0), 1.0)]"),
    (gr, GR, "4 [(0, 1, 7), (0, 1, -3), (2, 2, 0)]"),
    (p2p, P2P, "[(0, 3), (1, 1)]"),
];

#[test]
fn files_as_people_save_them_read_as_clean_ones() {
    for (read, clean, want) in FILES {
        let saved: [Vec<u8>; 11] = [
            clean.into(),
            clean.replace('\n', "\r\n").into(),
            clean.replace('\n', "\r").into(),
            format!("\u{feff}{clean}\u{1a}").into(),
            clean.replace(' ', " \t").into(),
            clean.replace('\n', " \n\n  ").into(),
            clean.replace('\n', "\nc one\n# two\n% three\n// four\n").into(),
            clean.trim_end().into(),
            clean.to_uppercase().into(),
            clean.to_lowercase().into(),
            [b"c caf\xe9\n", clean.as_bytes()].concat(),
        ];
        for file in saved {
            assert_eq!(read(&mut &file[..]).unwrap(), want);
            assert_eq!(read(&mut BufReader::with_capacity(1, &file[..])).unwrap(), want);
        }
    }
}

#[test]
fn a_fault_is_named_with_its_line() {
    let faults: [(Reader, String, &str); 26] = [
        (map, String::new(), "line 1: the file ends before its header"),
        (map, MAP.replace("octile", "hex"), "line 1: expected `type octile`"),
        (map, MAP.replace("width 4", "height 4"), "line 3: expected `width COLUMNS`"),
        (map, MAP.replace("width 4", "width 0"), "line 3: the map has no cells"),
        (
            map,
            MAP.replace("width 4", "width 4000000000"),
            "line 3: 8000000000 cells are more than the limit",
        ),
        (map, MAP.replace("map\n", ""), "line 4: expected `map`"),
        (map, MAP.replace("OTW.", "OTW"), "line 6: row 2 has 3 cells, but the header says 4"),
        (map, MAP.replace("OTW.", "OTé."), "line 6: unknown cell 'é'"),
        (map, MAP.replace("OTW.\n", ""), "line 5: the file ends after 1 of its 2 rows"),
        (map, format!("{MAP}....\n"), "line 7: there are more rows"),
        (map, MAP.replace(".GS@", "CGS@"), "line 5: unknown cell 'C'"),
        (map, MAP.replace("OTW.", "#..#"), "line 6: unknown cell '#'"),
        (
            scen,
            SCEN.replace("0 my map.map 4", "0 other.map 9"),
            "line 3: the file names several maps, `my map.map` and `other.map`",
        ),
        (scen, String::new(), "line 1: the file ends before its header"),
        (scen, SCEN.replace("version 1", "version 2"), "line 1: expected `version 1`"),
        (
            scen,
            SCEN.replace("4 2 0 0", "5 2 0 0"),
            "line 2: the scenario is for a map of 5 x 2, but this map is 4 x 2",
        ),
        (scen, SCEN.replace("3 1 2.5", "4 1 2.5"), "line 2: (4, 1) is off the map"),
        (scen, SCEN.replace(" 1 2.5", ""), "line 2: expected `BUCKET"),
        (scen, SCEN.replace("2.5", "NaN"), "line 2: bad length"),
        (gr, GR.replace("p sp 4 3\n", ""), "line 1: expected `p sp NODES ARCS`"),
        (
            gr,
            GR.replace("4 3", "4 99999999999"),
            "line 1: 99999999999 arcs are more than the limit",
        ),
        (gr, GR.replace("a 3 3 0\n", ""), "line 3: the file ends after 2 of its 3 arcs"),
        (gr, GR.replace("a 3 3", "a 0 3"), "line 4: there is no node 0"),
        (gr, GR.replace('7', "7.5"), "line 2: bad cost `7.5`"),
        (p2p, format!("{P2P}q 1 1\n"), "line 4: there are more queries than the header's 2"),
        (p2p, P2P.replace("1 4", "1 5"), "line 2: there is no node 5"),
    ];
    for (read, file, want) in faults {
        for file in [file.replace('\n', "\r\n"), file] {
            let error = read(&mut file.as_bytes()).unwrap_err().to_string();
            assert!(error.starts_with(want), "{error}; want {want}");
        }
    }
}

#[test]
fn scenarios_need_no_version_line() {
    let bare = SCEN.replace("version 1\n", "");
    assert_eq!(scen(&mut bare.as_bytes()).unwrap(), FILES[1].2);
}

#[test]
fn old_scenarios_have_no_size() {
    let old = SCEN.replace("version 1\n", "").replace(" 4 2 ", " ");
    for version in ["", "version 0\n", "version 0.0\n"] {
        assert_eq!(scen(&mut format!("{version}{old}").as_bytes()).unwrap(), FILES[1].2);
    }
    for (file, want) in [
        ("0 m 0 0 4 1 3\n", "line 1: (4, 1) is off the map of 4 x 2"),
        ("0 m 4 2 0 0 1 1 2\n0 m 4 2 0 0 1\n", "line 2: expected `BUCKET MAP WIDTH"),
        ("0 m 0 0 1 1 2\n0 m 0 0 1 1\n", "line 2: expected `BUCKET MAP X"),
        ("version 1\n0 m 0 0 1 1 2\n", "line 2: expected `BUCKET MAP WIDTH"),
    ] {
        let error = scen(&mut file.as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with(want), "{error}; want {want}");
    }
}

#[test]
fn the_length_zero_denies_a_path_only_between_different_cells() {
    let file = "0 m 2 1 0 0 1 0 0\n0 m 2 1 0 0 0 0 0\n0 m 2 1 0 0 1 0 1\n";
    let grid = Grid::from_fn(2, 1, |_| true).unwrap();
    let scenarios = movingai::read_scenarios(file.as_bytes(), &grid).unwrap();
    assert_eq!(scenarios.iter().map(|one| one.has_path()).collect::<Vec<_>>(), [false, true, true]);
}

#[test]
fn land_and_water_are_walls_to_each_other() {
    let file = "type octile\nheight 2\nwidth 4\nmap\nWW.E\n.WWS\n";
    let (land, water) = movingai::read_land_and_water(file.as_bytes(), Limits::new()).unwrap();
    let length = |grid: &Grid, start, goal| {
        grid.shortest_path(start, goal).unwrap().map(|path| path.cost().as_f64())
    };
    assert_eq!(length(&water, (0, 0), (2, 1)), Some(3.0));
    assert_eq!(length(&land, (2, 0), (3, 1)), Some(2.0));
    assert_eq!((length(&land, (0, 1), (2, 0)), length(&water, (0, 0), (0, 1))), (None, None));
    assert_eq!(map(&mut file.as_bytes()).unwrap(), "##../.##.");
}

#[test]
fn what_is_not_text_is_refused() {
    for (read, clean, _) in FILES {
        let utf16: Vec<u8> = clean.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert!(read(&mut &utf16[..]).unwrap_err().message().contains("UTF-16"));
        let gzip = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 3];
        assert!(read(&mut &gzip[..]).unwrap_err().message().contains("gzip; unpack it"));
        assert_eq!(
            read(&mut BufReader::new(io::repeat(b'7'))).unwrap_err().kind(),
            ReadErrorKind::TooLarge
        );
    }
    let nan = dimacs::read_graph::<bestfirst::FloatCost<f64>>(
        "p sp 1 1\na 1 1 NaN".as_bytes(),
        Limits::default(),
    );
    assert_eq!(nan.unwrap_err().to_string(), "line 2: the cost is not a number");
}

#[test]
fn a_failing_reader_is_the_error_s_source() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("the disk is gone"))
        }
    }
    let error = gr(&mut BufReader::new("p sp 1 1\n".as_bytes().chain(Broken))).unwrap_err();
    assert_eq!((error.kind(), error.line()), (ReadErrorKind::Io, 2));
    assert_eq!(std::error::Error::source(&error).unwrap().to_string(), "the disk is gone");
}

#[test]
fn limits_are_inclusive_and_a_header_alone_allocates_nothing() {
    let kind =
        |limits| dimacs::read_graph::<i64>(GR.as_bytes(), limits).err().map(|error| error.kind());
    assert_eq!(kind(Limits::default().nodes(4).edges(3)), None);
    assert_eq!(kind(Limits::default().nodes(3)), Some(ReadErrorKind::TooLarge));
    assert_eq!(kind(Limits::default().edges(2)), Some(ReadErrorKind::TooLarge));
    assert_eq!(kind(Limits::default().negative_costs(false)), Some(ReadErrorKind::NegativeCost));
    assert!(movingai::read_map(MAP.as_bytes(), Limits::default().cells(8)).is_ok());
    assert!(movingai::read_map(MAP.as_bytes(), Limits::default().cells(7)).is_err());

    let memory = allocation_counter::measure(|| {
        let usa = gr(&mut "p sp 23947347 58333344\n".as_bytes()).unwrap_err();
        assert_eq!(usa.message(), "the file ends after 0 of its 58333344 arcs");
        assert_eq!(gr(&mut "p sp 23947347 0\n".as_bytes()).unwrap(), "23947347 []");
        assert!(map(&mut "type octile\nheight 10000\nwidth 10000\nmap\n".as_bytes()).is_err());
    });
    assert!(memory.bytes_max < 10_000);
}
