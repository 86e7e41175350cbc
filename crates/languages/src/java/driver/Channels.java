package harness_tools;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;

/** Opens the channels to the harness, whose paths are in two environment variables. */
final class Channels {
    private Channels() {}

    static FileInputStream requests() throws IOException {
        return new FileInputStream(System.getenv("HARNESS_REQUEST"));
    }

    static FileOutputStream replies() throws IOException {
        return new FileOutputStream(System.getenv("HARNESS_REPLY"));
    }
}
