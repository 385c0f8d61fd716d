package io.orta.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.orta.data.BadInputException;
import io.orta.data.Precision;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTest {
    private static final double[][] ROWS = {{1.5, -2}, {30, 0.25}};

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a,b\n1.5,-2\n30,0.25\n",
                "\uFEFFa,b\r\n1.5,-2\r\n30,0.25",
                "\"a\",\"b\"\n\"1.5\",\"-2\"\n\"30\",\"0.25\"\n",
                "\n a , b \n\n+1.5 , -2.\n  \n3E+1,\t.25\n,\n\n",
                "a,b,\n1.5,-2,\n30,0.25,\n",
                "note,a,b\n\"two\nlines; \"\"quoted\"\", too\",1.5,-2\nInf,30,0.25\n",
                "note,a,b\nNA,1.5,-2\nsome,30,0.25\n"
            })
    void readsTheSameTableHoweverItIsSaved(String text) throws IOException {
        Table table = read(text, ReadOptions.ALL);

        assertThat(table.points().toArray()).isEqualTo(ROWS);
        assertThat(table.points().precision()).isEqualTo(Precision.FLOAT64);
        assertThat(table.points().columnNames()).containsExactly("a", "b");
        assertThat(table.warnings()).isEmpty();
    }

    @Test
    void keepsTheFirstRowOfAFileWithNoHeader() throws IOException {
        Table table = read("\uFEFF1.5,red,-2\n30,blue,0.25\n", ReadOptions.ALL);

        assertThat(table.points().toArray()).isEqualTo(ROWS);
        assertThat(table.points().columnNames()).isEmpty();
        assertThat(table.columns()).containsExactly("x0", "x2");
        assertThat(table.leftOut()).containsExactly("x1");
    }

    @Test
    void warnsOfNumbersThatLookLikeNamesUntilToldThatTheyAre() throws IOException {
        String text = "land,1,2,3\nChad,5,3,4\n";

        assertThat(read(text, ReadOptions.ALL).warnings())
                .singleElement()
                .asString()
                .contains("--header");
        Table table = read(text, new ReadOptions(List.of(), List.of(), null, true));
        assertThat(table.columns()).containsExactly("1", "2", "3");
        assertThat(table.points().rows()).isEqualTo(1);
        assertThat(table.warnings()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"\"1,5\"", "$12", "12%", "1 200"})
    void warnsOfAColumnOfDecoratedNumbers(String cell) throws IOException {
        assertThat(read("a,b\n1," + cell + "\n", ReadOptions.ALL).warnings())
                .singleElement()
                .asString()
                .contains("column \"b\" was left out");
    }

    @Test
    void readsOnlyTheChosenColumnsAndTheWeights() throws IOException {
        Table table = read(
                "b,w,junk,a\n-2,3,1,1.5\n0.25,0,x,30\n", new ReadOptions(List.of("a", "b"), List.of(), "w", false));

        assertThat(table.points().toArray()).isEqualTo(ROWS);
        assertThat(table.points().weight(0)).isEqualTo(3);
        assertThat(table.points().weight(1)).isZero();
    }

    @Test
    void refusesANameThatIsMissingOrAmbiguous() {
        assertThatThrownBy(() -> read("a,b\n1,2\n", ReadOptions.expecting(List.of("c"))))
                .hasMessageContaining("no column \"c\". The columns are a, b.");
        assertThatThrownBy(() -> read("a,a\n1,2\n", ReadOptions.expecting(List.of("a"))))
                .hasMessageContaining("several columns are named \"a\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1f", "2d", "0x1p3", "1_000", "1e", "e5", ".", "-", "1.2.3", "12k"})
    void takesOnlyDecimalsForNumbers(String cell) {
        assertThatThrownBy(() -> read("a,b\n1,2\n3," + cell + "\n", ReadOptions.ALL))
                .hasMessageContaining("a.csv, line 3, column \"b\": \"" + cell + "\" is not a number.");
    }

    static Stream<Arguments> badTables() {
        return Stream.of(
                arguments("", "there are no rows"),
                arguments("a,b\n\n", "there are no rows"),
                arguments("a,b\n1,2\n\n3\n", "line 4: the row has 1 cell, but line 1 has 2"),
                arguments("1,2\n3,4,5\n", "line 2: the row has 3 cells"),
                arguments("a,b\n1,2\n3,\n", "line 3, column \"b\": the cell is empty"),
                arguments("a,b\n1,\n3,4\n", "line 2, column \"b\": the cell is empty"),
                arguments("a,b\n1,?\n3,?\n5,6\n", "line 2, column \"b\": \"?\" is not a number"),
                arguments("1,x\n3,4\n", "line 1, column 2: \"x\" is not a number"),
                arguments("a,b\n1,NaN\n", "line 2, column \"b\": \"NaN\""),
                arguments("NaN\n1\n", "line 1, column 1: \"NaN\""),
                arguments("a,b\n1,-inf\n", "\"-inf\" is not a finite number"),
                arguments("1,2\n3,1e999\n", "line 2, column 2: \"1e999\" is not a finite number"),
                arguments("a;b\n1;2\n", "separated by semicolons"),
                arguments("1,5;2,5\n3,5;4,5\n", "separated by semicolons"),
                arguments("\"a\";\"b\"\n1;2\n", "semicolons"),
                arguments("1\t2\n3\t4\n", "separated by tabs"),
                arguments("1 2\n3 4\n", "separated by commas"),
                arguments("a,b\n1,x\n2,\"y\n3,z\n", "line 3: a quoted cell does not end"),
                arguments("PK\3\4\0\0", "not a UTF-8 text file"));
    }

    @ParameterizedTest
    @MethodSource("badTables")
    void namesTheCauseAndThePlace(String text, String message) {
        assertThatThrownBy(() -> read(text, ReadOptions.ALL))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("a.csv", message);
    }

    @Test
    void writesNamesAsTextAndFindsThemAgain() throws IOException {
        List<String> names = List.of("=1+1", "2020", "a,b", "-x");
        double[][] rows = {{1, 0.1, -0.0, 1e300}};

        String text = written(names, rows);

        assertThat(text).isEqualTo("'=1+1,'2020,\"a,b\",'-x\n1.0,0.1,-0.0,1E+300\n");
        Table table = read(text, ReadOptions.expecting(names));
        assertThat(table.points().columnNames()).isEqualTo(names);
        assertThat(table.points().toArray()).isEqualTo(rows);
    }

    @Test
    void writesNumbersThatReadBackToTheBit() throws IOException {
        double[][] rows = new Random(1)
                .longs(5000)
                .mapToDouble(Double::longBitsToDouble)
                .filter(Double::isFinite)
                .mapToObj(value -> new double[] {value})
                .toArray(double[][]::new);

        assertThat(read(written(List.of("a"), rows), ReadOptions.ALL).points().toArray())
                .isEqualTo(rows);
    }

    @ParameterizedTest
    @CsvSource({"2e23, 2E+23", "1500, 1500.0", "0.30000000000000004, 0.30000000000000004", "1e-7, 1E-7"})
    void writesTheSameDigitsOnEveryJdk(double value, String text) {
        assertThat(Decimals.exact(value)).isEqualTo(text);
    }

    private Table read(String text, ReadOptions options) throws IOException {
        return InputFiles.read(Files.writeString(folder.resolve("a.csv"), text), options);
    }

    private static String written(List<String> names, double[][] rows) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        OutputFormat.CSV.writeCentroids(rows, names, Precision.FLOAT64, out);
        return out.toString(UTF_8);
    }
}
