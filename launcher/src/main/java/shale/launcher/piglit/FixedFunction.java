package shale.launcher.piglit;

import java.util.ArrayList;
import java.util.List;
import shale.ir.api.Stage;
import shale.ir.api.service.Source;

/** Shaders that stand in for OpenGL's fixed-function stages, without lighting, fog or texturing. */
final class FixedFunction {
    private static final String FRAGMENT = "void main() { gl_FragColor = gl_Color; }\n";

    private FixedFunction() {}

    /** Returns the sources of a program that draws, with a stage added if it lacks one. */
    static List<Source> complete(List<Source> sources) {
        List<Source> complete = new ArrayList<>(sources);
        boolean vertex = sources.stream().anyMatch(source -> source.stage() == Stage.VERTEX);
        boolean fragment = sources.stream().anyMatch(source -> source.stage() == Stage.FRAGMENT);
        if (fragment && !vertex) {
            complete.add(Source.of("fixed-function.vert", vertexStage(sources)));
        } else if (vertex && !fragment) {
            complete.add(Source.of("fixed-function.frag", FRAGMENT));
        }
        return complete;
    }

    private static String vertexStage(List<Source> sources) {
        boolean textured = sources.stream().anyMatch(source -> source.text().contains("gl_TexCoord"));
        return """
                void main() {
                    gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex;
                    gl_FrontColor = gl_Color;
                    %s
                }
                """.formatted(textured ? "gl_TexCoord[0] = gl_MultiTexCoord0;" : "");
    }
}
