//! Log-log plots with no background, in colours that show on both light and dark pages.

use std::error::Error;
use std::path::Path;

use plotters::prelude::*;

use crate::results::Group;
use crate::table::time;

const INK: RGBColor = RGBColor(128, 134, 142);
const COLOURS: [RGBColor; 9] = [
    RGBColor(31, 127, 214),
    RGBColor(230, 126, 20),
    RGBColor(26, 160, 96),
    RGBColor(222, 66, 66),
    RGBColor(156, 104, 220),
    RGBColor(166, 124, 82),
    RGBColor(226, 104, 184),
    RGBColor(22, 172, 190),
    RGBColor(160, 160, 30),
];
const SIZE: (u32, u32) = (720, 340);
const LEGEND_WIDTH: u32 = 140;

/// A line for each contender. A run that was cut off is a hollow point.
pub fn draw(group: &Group, axis: &str, file: &Path) -> Result<(), Box<dyn Error>> {
    let line = |contender: &&str| -> Vec<((f64, f64), bool)> {
        let measured = group.points.iter().filter_map(|point| group.get(contender, point));
        measured
            .filter_map(|m| Some(((m.point.parse().ok()?, m.nanoseconds), m.unfinished() == 0)))
            .collect()
    };
    let lines: Vec<_> = group.contenders.iter().map(line).collect();
    let range = |pick: fn((f64, f64)) -> f64, margin: f64| {
        let values = || lines.iter().flatten().map(|&(point, _)| pick(point));
        values().fold(f64::MAX, f64::min) / margin..values().fold(0.0, f64::max) * margin
    };
    let ticks: Vec<f64> = group.points.iter().filter_map(|point| point.parse().ok()).collect();
    let canvas = SVGBackend::new(file, SIZE).into_drawing_area();
    let (area, legend) = canvas.split_horizontally(SIZE.0 - LEGEND_WIDTH);
    let font = ("sans-serif", 16).into_font().color(&INK);
    let mut chart = ChartBuilder::on(&area)
        .margin(12)
        .x_label_area_size(44)
        .y_label_area_size(58)
        .build_cartesian_2d(
            range(|(x, _)| x, 1.1).log_scale(),
            range(|(_, y)| y, 1.5).log_scale(),
        )?;
    chart
        .configure_mesh()
        .disable_x_mesh()
        .x_label_formatter(&|_| String::new())
        .set_tick_mark_size(LabelAreaPosition::Bottom, 0)
        .x_desc(axis)
        .y_label_formatter(&|&nanoseconds| time(nanoseconds))
        .label_style(font.clone())
        .axis_style(INK)
        .bold_line_style(INK.mix(0.25))
        .max_light_lines(0)
        .draw()?;
    for x in ticks {
        let (left, top) = chart.backend_coord(&(x, chart.y_range().start));
        canvas.draw_text(
            &x.to_string(),
            &font,
            (left - 4 * x.to_string().len() as i32, top + 8),
        )?;
    }
    for (((points, contender), colour), row) in
        lines.iter().zip(&group.contenders).zip(COLOURS).zip(1..)
    {
        chart.draw_series(LineSeries::new(
            points.iter().map(|&(point, _)| point),
            colour.stroke_width(2),
        ))?;
        let dot = |&(point, filled)| {
            Circle::new(point, 4, ShapeStyle { color: colour.into(), filled, stroke_width: 1 })
        };
        chart.draw_series(points.iter().map(dot))?;
        legend.draw(&Circle::new((10, 24 * row + 5), 5, colour.filled()))?;
        legend.draw_text(contender, &font, (22, 24 * row))?;
    }
    Ok(canvas.present()?)
}
