package io.heddle.examples.chart;

import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.examples.chart.Panel.Point;
import io.heddle.examples.chart.Panel.Series;
import java.io.StringReader;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.xml.sax.InputSource;

class ChartTest {
    @Test
    void anAxisMapsValuesToPixelsAndHasRoundTicks() {
        assertThat(new Axis(200, 100, 0).pixel(50)).isEqualTo(75);
        assertThat(new Axis(200, 100, 0).ticks(4)).containsExactly(0L, 50L, 100L, 150L, 200L);
        assertThat(new Axis(7_900, 100, 0).ticks(4)).containsExactly(0L, 2_000L, 4_000L, 6_000L);
        assertThat(new Axis(1, 100, 0).ticks(4)).containsExactly(0L, 1L);
    }

    @Test
    void labelsStayTextAndMissingValuesAreLeftOut() throws Exception {
        Series series = new Series(List.of(new Point(1, Double.NaN), new Point(2, 0)), List.of("caption"));
        String svg = new Chart(
                        "<a> & b",
                        "footnote",
                        List.of("legend"),
                        List.of(new Chart.Band("band", "detail")),
                        List.of(new Panel("panel", "unit", List.of(series))))
                .toSvg();

        String text = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(svg)))
                .getDocumentElement()
                .getTextContent();
        assertThat(text).contains("<a> & b", "footnote", "legend", "detail", "panel", "unit", "caption");
        assertThat(svg).doesNotContain("NaN");
    }
}
