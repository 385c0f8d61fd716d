package io.orta.cli;

import java.io.PrintStream;
import java.util.List;

/** Where results and messages go. The width is that of the terminal on {@code err}, and 0 when that is no terminal. */
record Console(PrintStream out, PrintStream err, int terminalWidth) {
    void warn(List<String> warnings) {
        warnings.forEach(warning -> say("warning: " + warning));
    }

    void say(String message) {
        err.println("orta: " + message.replaceAll("\\s*\\R\\s*", " "));
    }
}
