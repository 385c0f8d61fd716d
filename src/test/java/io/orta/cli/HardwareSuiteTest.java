package io.orta.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.orta.Device;
import io.orta.DeviceInfo;
import io.orta.data.Points;
import io.orta.testing.OpenClAssumptions;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HardwareSuiteTest {
    private static final SuiteShape SHAPE = new SuiteShape(500, 5, 6);

    private static String run(List<DeviceInfo> devices, boolean everyVariant, boolean json) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        PrintStream stream = new PrintStream(out, true, UTF_8);
        assertThat(new HardwareSuite(new Console(stream, stream, 0), devices, everyVariant)
                        .run(List.of(SHAPE), 2, json))
                .isTrue();
        return out.toString(UTF_8);
    }

    @Test
    void theJvmAloneClaimsNoComparison() {
        assertThat(run(List.of(), false, false)).contains("500 x 5, k 6", "GFLOPS", "nothing was compared");
    }

    @Test
    void everyVariantIsNamedAndCompared() {
        int variants = OpenClAssumptions.device().variants().size();
        JsonObject json = JsonParser.parseString(run(Device.available().subList(0, 1), true, true))
                .getAsJsonObject();
        assertThat(json.getAsJsonArray("runs").asList().stream()
                        .map(run -> run.getAsJsonObject().get("variant").getAsString())
                        .distinct())
                .hasSize(variants + 1);
        assertThat(json.get("sameBits").getAsBoolean()).isTrue();
    }

    @Test
    void anotherResultIsNotTheSameBits() {
        Points points = SHAPE.points();
        assertThat(HardwareSuite.haveSameBits(
                        SHAPE.kMeans(points).fit(points),
                        SHAPE.kMeans(points).maxIterations(1).fit(points)))
                .isFalse();
    }

    @Test
    void theSuiteRefusesTheOptionsOfAFit(@TempDir Path folder) {
        Workspace.Outcome outcome = new Workspace(folder).run("bench -k 3");
        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.err()).contains("-k needs a FILE");
    }
}
