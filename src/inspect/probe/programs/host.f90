! Has an array on the stack, for the stack protector to guard.
program probe
  implicit none
  call show()
contains
  subroutine show()
    character(len=64) :: word
    call get_command_argument(0, word)
    print *, word
  end subroutine
end program
