package shale.ir.core;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shale.ir.api.Block;
import shale.ir.api.Builder;
import shale.ir.api.BuiltIn;
import shale.ir.api.Instruction;
import shale.ir.api.Shader;
import shale.ir.api.Stage;
import shale.ir.api.build.Region;
import shale.ir.api.build.StructuredBuilder;
import shale.ir.api.opcode.Op;
import shale.ir.api.opcode.OpcodeTable;
import shale.ir.api.source.SourceFiles;
import shale.ir.core.edit.Cloner;
import shale.ir.core.store.TextForm;
import shale.ir.core.validate.Validator;

class StructuredBuilderTest {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void randomProgramsKeepTheirMeaning(boolean optimizing) {
        Random random = new Random(1);
        for (int seed = 0; seed < 1000; seed++) {
            RandomProgram program = new RandomProgram(seed);
            Shader shader = program.build(optimizing);
            Validator.check(shader);
            for (int run = 0; run < 8; run++) {
                int[] inputs = random.ints(RandomProgram.VARIABLES).toArray();
                assertArrayEquals(program.run(inputs), ScalarRun.of(shader, inputs), "seed " + seed);
            }
        }
    }

    @Test
    void randomProgramsSurviveCloningParsingAndCanonicalizing() {
        for (int seed = 0; seed < 100; seed++) {
            Shader shader = new RandomProgram(seed).build(true);
            String text = TextForm.dump(shader);
            assertEquals(text, TextForm.dump(Cloner.copy(shader)));
            Shader parsed =
                    TextForm.parse("random.ir", text, OpcodeTable.BUILT_IN).get(0);
            shader.canonicalize();
            parsed.canonicalize();
            Validator.check(shader);
            assertEquals(text, TextForm.dump(shader));
            assertEquals(history(parsed), history(shader));
        }
    }

    private static List<List<Integer>> history(Shader shader) {
        List<List<Integer>> users = new ArrayList<>();
        shader.body()
                .walk(instruction -> users.add(
                        instruction.uses().stream().map(use -> use.user().id()).toList()));
        return users;
    }

    @Test
    void aLongRowOfExitsDoesNotNest() {
        Shader shader = new Shader(Stage.FRAGMENT, new SourceFiles());
        StructuredBuilder builder = new StructuredBuilder(shader, true);
        Region function = builder.beginScope();
        for (int i = 0; i < 3 * Block.MAX_DEPTH; i++) {
            builder.beginIf(builder.op(Op.IEQ, builder.builtIn(BuiltIn.SAMPLE_ID, 0), builder.int32(i)));
            builder.leave(function);
            builder.endIf();
        }
        builder.endScope();
        assertEquals(List.of(), Validator.problems(shader));
    }

    @Test
    void insertingAnywhereKeepsTheOrder() {
        Shader shader = new Shader(Stage.VERTEX, new SourceFiles());
        Builder builder = new Builder(shader);
        Instruction newest = shader.body().terminator();
        Random random = new Random(2);
        for (int i = 0; i < 5000; i++) {
            builder.before(random.nextInt(3) > 0 || newest.next() == null ? newest : newest.next());
            newest = (Instruction) builder.op(Op.INEG, builder.int32(i));
        }
        for (Instruction instruction : shader.body()) {
            assertTrue(instruction.next() == null
                    || (instruction.dominates(instruction.next())
                            && !instruction.next().dominates(instruction)));
        }
    }
}
