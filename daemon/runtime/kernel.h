/* The instruction sets for which the searches' inner loops are compiled. */
#pragma once

/* A processor that runs one runs all those before it. */
enum kernel { KERNEL_PORTABLE, KERNEL_AVX2, KERNEL_AVX512, NUMBER_OF_KERNELS };

/* The fastest that this processor runs. */
enum kernel kernel_best(void);

const char *kernel_name(enum kernel kernel);
