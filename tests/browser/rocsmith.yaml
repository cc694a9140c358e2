# A project whose report has every state, and text that looks like markup.
rocm: 7.2.3
distros: fedora debian
manage: amdsmi hipblas rocblas rocfft rocprim rocrand rocsparse
components:
  rocfft: { flags: { -fno-stack-protector: host } }
  rocsparse: { supported_targets: gfx90c }
  rocblas: { supported_targets: gfx90a gfx942, supported_features: xnack- }
rules:
  example-waiver:
    when: { component: rocrand, rocm: 7.2 }
    waives: cfi
    reason: A made-up waiver, to show how one looks.
    evidence: https://example.org/issues/1
    verified: 7.2.3
  markup:
    when: { component: hipblas }
    waives: stack-clash
    reason: '</template></script><img src="x"><b>bold</b> &amp; {{ title }}'
    evidence: 'javascript:void("link")'
