package io.orta.backend;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SizesTest {
    @ParameterizedTest
    @CsvSource({"0, 4, 0", "0, 1, 0", "1, 4, 1", "4, 4, 1", "5, 4, 2", "2147483647, 2, 1073741824"})
    void dividesUp(int count, int divisor, int parts) {
        assertThat(Sizes.divideUp(count, divisor)).isEqualTo(parts);
    }
}
